"""Keep a history and the browser's copy of it in step. ui/teach/store.js is the other side.

The browser makes a write only if its head is still the one that this session knows. If another tab
wrote first, it sends its records, and this session's unwritten edits are made again on top of them.
"""

from dataclasses import dataclass, field
from typing import Any

from recognizer.errors import InputError
from recognizer.teaching.editing import edits, records
from recognizer.teaching.editing.history import History
from recognizer.teaching.editing.records import Head, Record

_WRITERS = 50  # sessions that can still learn from the head whether their last write was made


@dataclass(frozen=True)
class _Write:
    head: Head
    put: dict[str, tuple[str, Record]]  # by key, each with its text
    remove: list[str]
    edits: int  # how many of the unwritten edits it holds


@dataclass
class BrowserSync:
    """One session's side. Each `request` has a turn, and one report on that turn is received."""

    history: History = field(default_factory=History)
    problem: str | None = None  # why the browser could not do the last thing asked of it
    refusals: list[str] = field(default_factory=list)  # of edits that another tab's made impossible
    has_heard: bool = False
    _session: str = field(default_factory=edits.new_id)
    _turn: int = 0
    _head: str | None = None  # as the browser has it; None until it has been read
    _records: dict[str, Record | None] = field(default_factory=dict)  # None cannot be read
    _discarded: set[str] = field(default_factory=set)
    _unwritten: list[edits.Edit] = field(default_factory=list)
    _write: _Write | None = None  # asked for, and not yet answered
    _is_due: bool = False  # a write that failed is not due again until something changes

    @property
    def is_settled(self) -> bool:
        return self.has_heard and not self._write and not self._is_due

    @property
    def unreadable(self) -> list[str]:
        """The keys of records that are damaged or newer. They are left as they are."""
        return [
            key
            for key, record in self._records.items()
            if record is None and key not in self._discarded
        ]

    def discard_unreadable(self) -> None:
        self._discarded.update(self.unreadable)
        self._is_due = True

    def make(self, edit: edits.Edit, outcome: History) -> None:
        """Take an edit, with what it makes of `history`."""
        if outcome is not self.history:
            self.history, self._is_due = outcome, True
            self._unwritten.append(edit)

    def request(self) -> dict[str, Any]:
        """Say what to write, if anything. One write is under way at a time."""
        if self.has_heard and self._is_due and not self._write:
            self._turn += 1
            self._write, self._is_due = self._next_write(), False
        request: dict[str, Any] = {"turn": self._turn_id, "head": self._head}
        request["problem"] = self.problem
        if write := self._write:
            put = [[key, text] for key, (text, _) in write.put.items()]
            request["write"] = {"head": write.head.dumps(), "put": put, "remove": write.remove}
        return request

    def receive(self, report: dict[str, Any]) -> None:
        """Take in the browser's head, and its records if another tab has changed them."""
        if report.get("turn") != self._turn_id:
            return
        self._turn += 1
        self.has_heard, self.problem = True, report["problem"]
        if report["head"] is None:  # not even that could be read
            self._write = None
            return
        write, self._write, head = self._write, None, Head.loads(report["head"])
        if write and head.writers.get(self._session) == write.head.writers[self._session]:
            self._note_written(write)
        if report["records"] is not None:
            self._start_from(report["head"], report["records"])

    @property
    def _turn_id(self) -> str:
        return f"{self._session}-{self._turn}"

    def _next_write(self) -> _Write:
        wanted = self.history.entries + self.history.steps
        held, kept = set(self._records.values()), set(wanted)
        texts = [(records.dumps(record), record) for record in wanted if record not in held]
        put: dict[str, tuple[str, Record]] = {records.key_of(one[0]): one for one in texts}
        remove = [
            key
            for key, record in self._records.items()
            if (key in self._discarded if record is None else record not in kept) and key not in put
        ]
        old = Head.loads(self._head or "")
        others = [pair for pair in old.writers.items() if pair[0] != self._session][-_WRITERS:]
        writers = {**dict(others), self._session: self._turn}
        head = Head(old.store or edits.new_id(), writers, self.history.saved)
        return _Write(head, put, remove, len(self._unwritten))

    def _note_written(self, write: _Write) -> None:
        self._head = write.head.dumps()
        self._records |= {key: record for key, (_, record) in write.put.items()}
        for key in write.remove:
            del self._records[key]
        del self._unwritten[: write.edits]

    def _start_from(self, head_text: str, texts: list[list[str]]) -> None:
        known, head = Head.loads(self._head or ""), Head.loads(head_text)
        if known.store not in ("", head.store):  # the site's data was cleared under an open page
            self._unwritten = [edits.carry_over("keep this tab's work", self.history)]
        self._head = head_text
        self._records = {key: self._records.get(key) or records.loads(text) for key, text in texts}
        self.history = records.history_of(head, self._records.values())
        has_old_records = any(isinstance(record, tuple) for record in self._records.values())
        self._is_due = has_old_records or bool(self._discarded & self._records.keys())
        unwritten, self._unwritten = self._unwritten, []
        for edit in unwritten:
            try:
                self.make(edit, edit(self.history))
            except InputError as error:
                self.refusals.append(str(error))
