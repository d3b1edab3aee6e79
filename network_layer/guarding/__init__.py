"""What every door shares: allowances, a limit on guesses, names, the word filter and the log."""
