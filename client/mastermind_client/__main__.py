def main() -> int:
    try:
        from .cli import main
    except KeyboardInterrupt:  # loading takes long enough to be interrupted
        return 130
    return main()


if __name__ == "__main__":
    raise SystemExit(main())
