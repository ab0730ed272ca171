"""Makes the weights of the `neural` algorithm. See training/README.md."""
