about_learn: Read a page or file, and answer from it in this chat.
learning: I'm reading it, and will say when I'm done.
learned: "I have learned {title}. Passages: {passages}."
learned_in_part: "I can now answer from {title}, but have not drawn its graph: {reason}."
learn_known: I already know {title}, and it has not changed.
learn_failed: "I could not learn {name}: {reason}."
learn_overtaken: "{name} was removed or replaced while I was reading it."
learn_too_many: I take {count} documents at a time. Send the rest when I'm done.
learn_full: A chat can give me {count:one=# document|other=# documents}, and this one has no room for more. `learn list` shows them.
documents: "Documents of this chat: {count}. The latest:\n{items}\n\n`learn remove` with a number removes one."
no_documents: This chat has no documents. `learn` with a link or a file adds one.
other_documents: "Documents from elsewhere that I can also answer from here: {count}."
no_such_document: This chat has no document {number}. `learn list` shows the numbers.
documents_removed: "Documents removed: {count}, with all that I made from them. Backups and the chat's own messages remain."
file_in_part: "I did not read all of {name}. Left out: {parts}."
location_page: page
location_slide: slide
location_sheet: sheet
link_unread: "I could not read {link}: {reason}."
links_too_many: I read only the first {count} links.
message_not_seen: I cannot see the message that you replied to.
album_in_part: I can see only one item of that album.
learn_nothing_there: That message holds no file or link that I could learn.
about_files: Switch on or off that I remember what is in the files shared here
files_on: >-
  I now read the documents that are shared here, and remember what is in them. Each goes when its message does.
seen_by_files: Pictures and scans shared here go to the model to be read, even if they were not addressed to me.
files_off: I read a file shared here only when someone asks about it. `files on` makes me remember them all.
files_counts: "Shared files that I remember: {count}. Still to be read: {waiting}. Could not be read: {failed}."
