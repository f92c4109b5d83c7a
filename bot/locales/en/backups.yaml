alert_backup: "My scheduled backup failed: {cause}"
