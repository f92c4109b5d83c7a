alert_backup: 定时备份失败：{cause}
