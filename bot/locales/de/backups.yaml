alert_backup: "Meine geplante Sicherung ist fehlgeschlagen: {cause}"
