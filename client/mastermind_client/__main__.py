import gc


def main() -> int:
    # Loading makes many objects and next to no garbage. Looking for some every 700 only delays the start.
    gc.set_threshold(200_000)
    try:
        from .cli import main
    except KeyboardInterrupt:  # loading takes long enough to be interrupted
        return 130
    return main()


if __name__ == "__main__":
    raise SystemExit(main())
