alert_backup: 'Ma sauvegarde programmée a échoué : {cause}'
