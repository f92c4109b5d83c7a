"""The playbooks that ship with Kith."""
