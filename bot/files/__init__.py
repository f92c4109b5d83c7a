"""The files that people share in chats: downloading them, pictures, and remembering what is in them."""
