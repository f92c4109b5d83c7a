"""The ways in and out of Kith. Adapters translate; they decide nothing."""
