"""The folder that a user names for a set of files."""

from pathlib import Path

from binairo_lab.core.errors import InputError, file_name


def made_folder(name: object) -> Path:
    """The folder, made with its parents if it is not there."""
    folder = Path(file_name(name))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = (
            "it is a file" if isinstance(error, FileExistsError) else str(error.strerror).lower()
        )
        raise InputError(f"this cannot be used as a folder: {cause}.", str(folder)) from None
    return folder
