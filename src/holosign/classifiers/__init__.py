"""Running the classifiers that the lab trains, without PyTorch."""
