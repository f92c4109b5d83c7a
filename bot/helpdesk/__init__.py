"""The help desk: answering what nobody addressed to Kith, and listing what a chat keeps asking."""
