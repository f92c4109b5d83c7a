alert_backup: 'Meu backup agendado falhou: {cause}'
