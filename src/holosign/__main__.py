"""`python -m holosign`, for where the `holosign` script is not on the path."""

from holosign.cli.main import main

if __name__ == "__main__":
    main()
