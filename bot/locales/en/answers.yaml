found: |
  This is what I remember:

  {items}
found_nothing: I found nothing about that in my memory.
past_part: "*(no longer current: {text})*"
no_model: No model is set up, so I answer from memory alone. My operator can add one with `kith init`.
capped: My spending cap is reached, so I answer from memory alone for now.
too_often: You have reached the hourly limit of answers, so this one is from memory alone.
model_key: "I can't answer: the model's provider refuses my key. My operator has to mend that."
model_quota: "I can't answer: my quota with the model's provider is used up."
model_busy: The model is not answering just now. Please try again in a moment.
model_refused: The model declined to answer that.
model_empty: The model gave no answer. Please try again, perhaps in other words.
model_overflow: That is too long for the model. Please send a shorter part.
model_media: The model could not read that file.
model_setup: "I can't answer: the model's provider refuses my request, and trying again will not help. My operator has to mend that."
model_other: The model failed to answer. Please try again in a moment.
failed: Something went wrong on my side, and I could not deal with that message.
stopped: Stopped.
withdrawn: I have withdrawn my answer, since it drew on something that has now been forgotten.
question_cut: "*Your message was too long, so I read only its start.*"
pdf_cut: "*The model takes no PDF files, so it read the text, and only the first part of that fitted.*"
file_cut: "*{name} is too long to be read whole for one answer, so I read a part. `learn` makes all of it searchable.*"
pdf_scans_unseen: "*The model could not look at all the scanned pages of that PDF.*"
reply_cut: "*My answer was cut off at its length limit.*"
offer_note: Shall I remember “{text}”? Reply with `yes` or `no`.
file_too_large: "I can't read {name}: it is too large."
file_too_many: "I did not read {name}: I take {count} files at a time."
file_unknown_kind: I can't read {name}. I read images, PDFs, office documents, e-mail, text and code.
file_not_fetched: I could not download {name}.
voice_no_provider: "I can't listen to voice notes: no provider that is set up transcribes speech."
voice_failed: I could not transcribe that voice note.
