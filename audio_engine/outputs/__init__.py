"""Where the mix goes. Each output asks for blocks at its own pace."""
