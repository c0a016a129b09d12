"""What every socket is built on: channel layers, a guarded consumer, and broadcasting."""
