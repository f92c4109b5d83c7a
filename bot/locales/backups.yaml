alert_backup:
  en: "My scheduled backup failed: {cause}"
  de: "Meine geplante Sicherung ist fehlgeschlagen: {cause}"
