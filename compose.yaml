# Tokens come from .env beside this file, or from `docker compose run --rm kith init`. See docs/running.md.
services:
  kith:
    build: .
    # On a fault that a person must mend, Kith waits and turns unhealthy rather than exit.
    restart: unless-stopped
    init: true
    stop_grace_period: 15s
    env_file:
      - path: .env
        required: false
    environment:
      # Inside the container only. The port below is published on the host's loopback.
      KITH_WEB__HOST: 0.0.0.0
    ports:
      - 127.0.0.1:8765:8765
    volumes:
      - data:/data
      - ./config.yaml:/data/config.yaml:ro
    extra_hosts:
      # A model server on the host is at http://host.docker.internal:PORT.
      - host.docker.internal:host-gateway
    depends_on:
      db:
        condition: service_healthy
        required: false

  # `docker compose --profile postgres up`, with these two in .env:
  #   POSTGRES_PASSWORD=…
  #   KITH_DATABASE=postgresql://kith:…@db/kith
  db:
    image: postgres:18-bookworm
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: kith
      POSTGRES_DB: kith
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, -U, kith]
      interval: 5s

volumes:
  data:
  postgres:
