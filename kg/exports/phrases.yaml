# What exporters write in their user's language. Case does not matter. Model-written, but for the forms in the samples.
whatsapp:
  # Beside a time. Dots and spaces are left out of the comparison.
  before_noon: [am, vorm, morgens, vormittags, nachts, dop, fm, de, πμ, öö, ص, قبلازظهر, 上午, 凌晨, 清晨, 早上, 午前, 오전, sa, pg, damanhã, damadrugada, inthemorning, सुबह]
  after_noon: [pm, nachm, mittags, nachmittags, abends, odp, em, du, μμ, ös, م, بعدازظهر, 下午, 中午, 傍晚, 晚上, 午後, 오후, ch, ptg, datarde, danoite, meiodia, intheafternoon, intheevening, दोपहर, शाम]
  night: [nachts]
  # Between a date and its time.
  fillers: [à, às, at, um, alas, klo, kl, г, ч, h, uhr]
  # Around the chat's name, in the name of its file.
  file_names:
    - 'WhatsApp[ -]?(?:Chat|chatt|csevegés) (?:with|mit|met|med|-) (.+)'
    - '(?:Chat de WhatsApp con|Chat WhatsApp (?:con|dengan)|Discussion WhatsApp avec|Conversa (?:do|no) WhatsApp com) (.+)'
    - '(?:Czat WhatsApp z|Чат WhatsApp [сз]) (.+)'
    - '(.+) ile WhatsApp Sohbeti'
  attached: [file attached, Datei angehängt, archivo adjunto, fichier joint, arquivo anexado, ficheiro anexado, file allegato, bestand bijgevoegd, załączony plik, файл добавлен, dosya ekli, file terlampir]
  edited: [This message was edited, Diese Nachricht wurde bearbeitet, Se editó este mensaje, Ce message a été modifié, Mensagem editada, Questo messaggio è stato modificato, Dit bericht is bewerkt, Сообщение изменено, Bu mesaj düzenlendi]
  # What Android puts in a speaker's mouth. The iPhone marks such text with an invisible character.
  notices:
    - "null"
    - This message was deleted
    - You deleted this message
    - Missed voice call
    - Missed video call
    - Waiting for this message
    - live location shared
    - Diese Nachricht wurde gelöscht
    - Du hast diese Nachricht gelöscht
    - Verpasster Sprachanruf
    - Verpasster Videoanruf
    - Se eliminó este mensaje
    - Eliminaste este mensaje
    - Ce message a été supprimé
    - Vous avez supprimé ce message
    - Mensagem apagada
    - Esta mensagem foi apagada
    - Você apagou esta mensagem
    - Questo messaggio è stato eliminato
    - Hai eliminato questo messaggio
    - Dit bericht is verwijderd
    - Данное сообщение удалено
    - Вы удалили данное сообщение
    - Bu mesaj silindi
discord:
  # In a CSV file, Discord's notices look like messages.
  notices: [Pinned a message., Joined the server., Started a thread., Left the group., Changed the channel icon.]
