# Dates, names of days and months, lists and lengths such as "2 weeks" are filled in from CLDR.
when_once: on {time} ({zone})
when_repeating: '{rhythm} ({zone}), next on {time}'
rhythm_daily: daily
rhythm_weekdays: on weekdays
rhythm_weekly: every {days}
rhythm_monthly: on day {days} of the month
rhythm_last_day: on the last day of the month
rhythm_nth: on the {places} {days} of the month
rhythm_yearly: every year on {date}
rhythm_dates: on {dates}
rhythm_if: '{rule} if that is a {days}'
rhythm_at: at {times}
rhythm_steps: every {length} from {first} to {last}
rhythm_interval: every {length}
rhythm_months: in {months}
rhythm_from: from {date}
rhythm_until: until {date}
rhythm_except: except {dates}
place_1: first
place_2: second
place_3: third
place_4: fourth
place_5: fifth
place_last: last
reminder_for_other: '⏰ Reminder for {other} from {name}: {text}'
reminder_set_for_other: 'I''ll remind {other} {when}: “{text}”. To cancel: `{at}reminders cancel {number}`'
offer_reminder_for_chat: 'Shall I remind this chat {when}: “{text}”? Reply with `yes` or `no`.'
offer_reminder_for_other: 'Shall I remind {other} {when}: “{text}”? Reply with `yes` or `no`.'
remind_other_in_group: I can remind somebody else only in a group that you share. Ask me there.
remind_other_closed: I can't remind {other} here.
move_when: When? I could not read “{text}” as a time that is still to come, and have changed nothing.
move_repeating: That reminder repeats. Give its whole new rhythm, like `{at}reminders move {number} every Friday at 10`.
nothing_to_snooze: No reminder of yours has come here in the last {hours} hours.
about_snooze: Have the last reminder come again
