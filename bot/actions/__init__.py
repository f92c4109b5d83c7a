"""What a person or the operator can do. Every way in calls these, with an actor."""
