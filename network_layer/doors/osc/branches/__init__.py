"""The addresses, by subject: what each takes, does and says."""
