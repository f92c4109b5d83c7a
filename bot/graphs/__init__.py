"""Knowledge graphs and experts in the chat."""
