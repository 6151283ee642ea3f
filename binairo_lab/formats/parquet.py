"""Parquet files with a `puzzle` column, read a batch of rows at a time."""

from collections.abc import Iterator
from typing import IO

from binairo_lab.core.errors import InputError
from binairo_lab.core.extras import needs_extra
from binairo_lab.formats.columns import PUZZLE_FIELDS, field_key
from binairo_lab.formats.decoding import MAX_BYTES, too_large
from binairo_lab.formats.entry import Outcome, placed
from binairo_lab.formats.options import Options
from binairo_lab.formats.values import read_value

_BATCH_ROWS = 256


def read_parquet(stream: IO[bytes], options: Options) -> Iterator[Outcome]:
    """The puzzle of each row. Its line is the row's number."""
    for number, record in enumerate(_records(stream), 1):
        for outcome in read_value(record, options):
            yield placed(outcome, line=number)


def _records(stream: IO[bytes]) -> Iterator[dict[str, object]]:
    with needs_extra("parquet", "reading Parquet"):
        import pyarrow
        import pyarrow.parquet
    try:
        table = pyarrow.parquet.ParquetFile(stream)
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        if sum(group.total_byte_size for group in groups) > MAX_BYTES:
            raise too_large("the table, unpacked,")
        if not any(field_key(name) in PUZZLE_FIELDS for name in table.schema_arrow.names):
            raise InputError("this table has no puzzle column.")
        for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
            yield from batch.to_pylist()
    except InputError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError("this Parquet file is damaged or unfinished.") from error
