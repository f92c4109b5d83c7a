FROM python:3.11-slim AS build
ARG EXTRAS=onnx,postgres,mcp
WORKDIR /src
COPY . .
RUN python -m venv /opt/kith && /opt/kith/bin/pip install --no-cache-dir --constraint constraints.txt ".[${EXTRAS}]"

FROM python:3.11-slim
COPY --from=build /opt/kith /opt/kith
RUN useradd --system --uid 10001 --home-dir /data kith && install -d -o kith -m 700 /data
ENV PATH=/opt/kith/bin:$PATH KITH_HOME=/data HF_HOME=/data/models PYTHONUNBUFFERED=1
USER kith
WORKDIR /data
VOLUME /data
# A running Kith touches this file every ten seconds, each time that it has written to its database.
HEALTHCHECK --interval=30s --start-period=2m CMD test -n "$(find /data/alive -mmin -2)"
ENTRYPOINT ["kith"]
CMD ["run", "--wait-on-fault"]
