"""Training and comparing recognisers. Needs the extra `lab`."""
