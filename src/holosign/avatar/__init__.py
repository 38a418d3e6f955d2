"""The 3D signer's rig, and fitting it to a clip."""
