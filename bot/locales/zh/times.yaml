when_once: '{time}（{zone}）'
when_repeating: '{rhythm}（{zone}），下一次是 {time}'
rhythm_daily: 每天
rhythm_weekdays: 周一至周五
rhythm_weekly: 每逢{days}
rhythm_monthly: 每月{days}日
rhythm_last_day: 每月最后一天
rhythm_nth: 每月{places}{days}
rhythm_yearly: 每年{date}
rhythm_dates: '{dates}'
rhythm_if: '{rule}（仅当这天是{days}）'
rhythm_at: '{times}'
rhythm_steps: '{first} 至 {last} 每{length}一次'
rhythm_interval: 每{length}一次
rhythm_months: 仅限{months}
rhythm_from: 自{date}起
rhythm_until: 至{date}止
rhythm_except: '{dates}除外'
place_1: 第一个
place_2: 第二个
place_3: 第三个
place_4: 第四个
place_5: 第五个
place_last: 最后一个
reminder_for_other: ⏰ {name} 提醒 {other}：{text}
reminder_set_for_other: 我会提醒 {other}“{text}”，时间：{when}。如需取消：`{at}reminders cancel {number}`
offer_reminder_for_chat: 要我在本聊天提醒大家“{text}”吗？时间：{when}。请回复 `是` 或 `否`。
offer_reminder_for_other: 要我提醒 {other}“{text}”吗？时间：{when}。请回复 `是` 或 `否`。
remind_other_in_group: 我只能在你们都在的群里提醒别人，请到那里告诉我。
remind_other_closed: 我无法在这里提醒 {other}。
move_when: 改到什么时候？我没能把“{text}”读成一个未来的时间，所以没有改动。
move_repeating: 这是一条重复提醒。请给出完整的新时间，例如 `{at}reminders move {number} 每周五上午10点`。
nothing_to_snooze: 最近 {hours} 小时内，你在这里没有收到过提醒。
about_snooze: 让上一条提醒稍后再提醒一次
