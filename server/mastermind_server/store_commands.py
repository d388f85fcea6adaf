"""Runs the commands of `mastermind-server` that work on its store: backup, export, rename and so on."""

import io
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from mastermind_shared.command import Parser
from mastermind_shared.errors import MastermindError
from mastermind_shared.files import replacing
from mastermind_shared.text import fold, label, plural, printable, room_key

from .settings import add_data_flag, path, store_in
from .storage.backup import back_up, is_a_database, restore
from .storage.export import Record, finished_games, write_csv, write_jsonl, write_xlsx
from .storage.names import remove_name, rename
from .storage.schema import FILE_NAME

FORMATS = "csv", "jsonl", "xlsx"
_TEXT_WRITERS = {"csv": write_csv, "jsonl": write_jsonl}


def _backup(arguments: Sequence[str]) -> int:
    parser = Parser(
        "mastermind-server backup",
        "Copies the whole store, unfinished games too. The server can be running.",
        "example:\n  mastermind-server backup monday.sqlite3",
    )
    parser.add_argument("file", type=path, metavar="FILE", help="a file that does not exist yet")
    add_data_flag(parser)
    given = parser.parse_args(arguments)
    back_up(store_in(given.data), given.file)
    print(f"Saved {given.file}. To go back to it, stop the server and use mastermind-server restore.")
    return 0


def _restore(arguments: Sequence[str]) -> int:
    parser = Parser(
        "mastermind-server restore",
        "Makes a backup, or the copy kept before an upgrade, the store. Stop the server first.",
        "example:\n  mastermind-server restore monday.sqlite3",
    )
    parser.add_argument("file", type=path, metavar="FILE", help="it is checked, and left as it is")
    add_data_flag(parser)
    given = parser.parse_args(arguments)
    aside = restore(given.file, store := store_in(given.data))
    print(f"Restored {given.file} as {store}.")
    if aside:
        print(f"The store that it replaced is kept as {aside}.")
    return 0


def _remove(arguments: Sequence[str]) -> int:
    parser = Parser(
        "mastermind-server remove",
        "Takes a name out of one room's challenges, daily codes and weeks. The server can be running.",
        'example:\n  mastermind-server remove "Rude Name" --room office',
    )
    parser.add_argument("name", metavar="NAME", help="it is free again afterwards")
    parser.add_argument("--room", metavar="WORD", help="default: the public room")
    add_data_flag(parser)
    given = parser.parse_args(arguments)
    name = label(given.name, "name")
    room = room_key(given.room)
    attempts, challenges = remove_name(store_in(given.data), name, room)
    removed = f"{plural(attempts, 'attempt')} and {plural(challenges, 'challenge')}"
    print(f"Removed {removed} of {name} from {_room_in_words(room)}.")
    if not attempts + challenges:
        print(
            "This covers only challenges and daily codes, and a private room needs --room."
            " In a race, the host removes a player; someone who is waiting for a game is stored nowhere."
        )
    return 0


def _rename(arguments: Sequence[str]) -> int:
    parser = Parser(
        "mastermind-server rename",
        "Moves a name's tries at one room's challenges and daily codes. The server can be running.",
        "example:\n  mastermind-server rename Alxe Alex --room office",
    )
    parser.add_argument("old", metavar="OLD", help="the name as it was mistyped")
    parser.add_argument("new", metavar="NEW", help="it may have tries of its own")
    parser.add_argument("--room", metavar="WORD", help="default: the public room")
    add_data_flag(parser)
    given = parser.parse_args(arguments)
    old, new = label(given.old, "name"), label(given.new, "name")
    if not (fold(old) and fold(new)):
        parser.error("a name cannot be empty")
    room = room_key(given.room)
    moved = rename(store_in(given.data), old, new, room)
    print(f"Moved {plural(moved.attempts, 'attempt')} from {old} to {new} in {_room_in_words(room)}.")
    if moved.clashes:
        print(f"Both names had tried {plural(moved.clashes, 'code')}. The try that began first counts.")
    if not any(moved):
        print(f"{old} has tried no code there. Check the name, and give --room for a private room.")
    return 0


def _room_in_words(room: str) -> str:
    return f"room {room}" if room else "the public room"


def _export(arguments: Sequence[str]) -> int:
    parser = Parser(
        "mastermind-server export",
        "Writes out finished games. The server can be running.",
        "examples:\n  mastermind-server export > games.csv\n  mastermind-server export --output games.xlsx",
    )
    add_data_flag(parser)
    parser.add_argument("--format", choices=FORMATS, help="default: as FILE's name ends, or else csv")
    parser.add_argument("--output", type=path, metavar="FILE", help="default: standard output")
    given = parser.parse_args(arguments)
    store = store_in(given.data)
    output = given.output
    ending = output.suffix[1:].lower() if output else ""
    if not given.format and ending in ("json", "xls", "ods"):
        parser.error(f"there is no {ending} format; end the name in .csv, .jsonl or .xlsx, or give --format")
    style = given.format or (ending if ending in FORMATS else "csv")
    if style == "xlsx" and not output:
        parser.error("--format xlsx needs --output FILE")
    if not output and sys.__stdout__ is None:
        parser.error("standard output is closed; use --output FILE")
    if output and output.exists() and any(map(output.samefile, store.parent.glob(f"{FILE_NAME}*"))):
        parser.error(f"{output} is part of the store; give --output another file")
    if output and is_a_database(output):
        parser.error(f"{output} is a database, perhaps a backup; give --output another file")

    damaged: list[str] = []
    with finished_games(store, damaged.append) as records:
        if output:
            _save(records, style, output)
        else:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            _TEXT_WRITERS[style](records, sys.stdout)
    if damaged:
        sys.stdout.flush()
        named = printable(", ".join(damaged[:20])) + (
            f" and {len(damaged) - 20} more" if damaged[20:] else ""
        )
        raise MastermindError(f"all games were written but for these, which are damaged: {named}")
    return 0


def _save(records: Iterator[Record], style: str, output: Path) -> None:
    try:
        if output.exists() and not output.is_file():  # A pipe or a device cannot be replaced.
            _write(records, style, output)
        else:
            with replacing(output.resolve()) as draft:
                _write(records, style, draft)
    except OSError as error:
        raise MastermindError(f"{output} cannot be written ({error.strerror or error})") from None


def _write(records: Iterator[Record], style: str, file: Path) -> None:
    if style == "xlsx":
        with file.open("wb") as book:
            write_xlsx(records, book)
    else:
        with file.open("w", encoding="utf-8", newline="") as text:
            _TEXT_WRITERS[style](records, text)


COMMANDS = {"backup": _backup, "restore": _restore, "export": _export, "remove": _remove, "rename": _rename}
