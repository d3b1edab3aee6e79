"""What every door shares: allowances, a limit on guesses, the word filter and the audit log."""
