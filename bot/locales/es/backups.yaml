alert_backup: 'Mi copia de seguridad programada ha fallado: {cause}'
