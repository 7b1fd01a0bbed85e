"""Homework that students handed in, as a source of scripts.

The LMS or form says whose an upload is, and the upload says which paper it answers. Where those
two are not the same student's, a person decides.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from byhand import parallel
from byhand.answers import Asked
from byhand.errors import InputError, quoted
from byhand.escaping import one_line
from byhand.formats.homework.links import paper_tag, typed_id
from byhand.formats.pages.sheets import student
from byhand.formats.responses.columns import Column
from byhand.record.run import Paper, Record
from byhand.results.accounts import Directory
from byhand.results.lateness import Late
from byhand.results.pieces import Piece, Work, digest, told_apart
from byhand.results.scans import doubt, doubted
from byhand.results.sources.uploads import NO_HAND_IN, HandInOptions, Upload
from byhand.results.students import versions_of

_UNREAD = doubt("The upload could not be read as a hand-in.")
_MOST_NAMED = 5
_LONGEST_LABEL = 150
_LONGEST_ID = 200
_HAND_INS_A_CORE = 200


class _Sent(NamedTuple):
    """An upload, with what it comes to."""

    upload: Upload
    # Names its sender. One sender's uploads are each other's resubmissions.
    sender: str
    # Empty if it is not known which student that is.
    id: str
    name: str
    # The paper that it answers, if it can be read.
    paper: Paper | None
    # Why it needs a person, if it does.
    question: str
    may_be: tuple[str, ...] = ()
    late: Late | None = None


def _answers(sent: _Sent) -> dict[Column, str] | None:
    """Return the text of each answer that is not blank, or None if the upload cannot be read."""
    if not (sent.paper and (hand_in := sent.upload.hand_in)):
        return None
    answers = {}
    for problem in sent.paper.questions:
        for part in problem.parts:
            column = Column(problem.id, part.name)
            boxes = [x.replace("\0", "") for x in hand_in.answers.get(column.heading, ())]
            if boxes and (text := Asked(problem, part).typed_in(boxes)):
                # A student's words must not pass for the scanner's.
                answers[column] = f'"{text}"' if doubted(text) else text
    return answers


def _ids_without_roster(uploads: Sequence[Upload]) -> list[str]:
    """Return an id for each upload's sender. In Moodle that is their name, unless two have it."""
    accounts = {(upload.account.name, upload.account.number) for upload in uploads}
    bearers = Counter(name for name, _ in accounts)

    def id_of(upload: Upload) -> str:
        account = upload.account
        if account.system == "Moodle" and account.name and bearers[account.name] == 1:
            return account.name
        typed = one_line(upload.hand_in.id)[:_LONGEST_ID] if upload.hand_in else ""
        return account.number or next(iter(account.ids), account.name) or typed

    return list(map(id_of, uploads))


def _as_one_students(own: list[_Sent]) -> list[_Sent]:
    """Ask about a sender who passes for several students, as one who is anonymous can."""
    ids = tuple(dict.fromkeys(sent.id for sent in own if sent.id))
    if len(ids) < 2:
        return own
    question = f"One sender handed in the papers of {' and '.join(ids[:3])}."
    return [sent._replace(id="", question=question, may_be=ids) for sent in own]


class HandIns:
    def __init__(
        self,
        record: Record,
        columns: Sequence[Column],
        options: HandInOptions,
        notify: Callable[[str], None],
    ) -> None:
        if not (homework := record.homework):
            raise InputError(
                "This record has no homework, so hand-ins cannot be told apart. Give the "
                "record.json that lies beside the folder homework/."
            )
        self._record, self._columns, self._notify = record, columns, notify
        self._worksheet, self._deadline = options
        self._directory = Directory(record.papers, record)
        self._by_tag = {paper_tag(homework, paper.id): paper for paper in record.papers}
        self._unvouched = 0

    @cached_property
    def _only_version(self) -> str:
        versions = list(versions_of(self._record))
        return versions[0] if len(versions) == 1 else ""

    def _with_worksheet(self, upload: Upload) -> Upload:
        if not (self._worksheet and upload.account.system == "Moodle"):
            return upload
        account, arrival, _ = self._worksheet.participant(upload.account)
        return upload._replace(account=account, arrival=arrival)

    def _paper(self, upload: Upload) -> tuple[Paper | None, str]:
        """Return the paper that an upload answers, or else why there is none."""
        if not (hand_in := upload.hand_in):
            return None, upload.fault or NO_HAND_IN
        if hand_in.run != self._record.code:
            return None, f"It answers the run {quoted(hand_in.run)}, and not {self._record.code}."
        if paper := self._by_tag.get(hand_in.paper):
            return paper, ""
        return None, "It was not made from a link of this record's homework."

    def _of_the_class(self, upload: Upload) -> _Sent:
        account, (paper, question) = upload.account, self._paper(upload)
        students = self._directory.students_of(account)
        if not (students or self._directory.can_tell(account)) and paper and upload.hand_in:
            self._unvouched += 1
            students = [paper] if typed_id(upload.hand_in.id) == typed_id(paper.id) else []
        made_from = (
            f" It was made from the paper of {student(paper.id, paper.name)}." if paper else ""
        )
        if len(students) == 1:
            id, name = students[0].id, students[0].name
            if paper and paper.id != id:
                question = f"It was handed in by {student(id, name)}.{made_from}"
            return _Sent(upload, account.sender_of(id), id, name, paper, question)
        if students:
            who = f"{quoted(account.label, 80)} may be {' or '.join(x.id for x in students[:3])}."
            if account.system == "Moodle" and not self._worksheet:
                who += " Moodle's --worksheet can tell them apart."
        elif account.label:
            who = f"{quoted(account.label, 80)} is not on the class list."
        else:
            who = "Nothing says who handed it in."
        sender = account.number or account.label or upload.place
        question, may_be = f"{question} {who}{made_from}".strip(), tuple(x.id for x in students)
        return _Sent(upload, sender, "", account.name, paper, question, may_be)

    def _without_roster(self, uploads: Sequence[Upload]) -> Iterator[_Sent]:
        """Each sender is a student. The id typed on a paper shows if two have sent one's file."""
        ids = _ids_without_roster(uploads)
        users: dict[str, set[str]] = defaultdict(set)
        for upload, id in zip(uploads, ids, strict=True):
            if upload.hand_in:
                users[typed_id(upload.hand_in.id)].add(id)
        for upload, id in zip(uploads, ids, strict=True):
            paper, question = self._paper(upload)
            if paper and upload.hand_in and len(users[typed_id(upload.hand_in.id)]) > 1:
                question = f"Another student's hand-in has the id {quoted(upload.hand_in.id)} too."
            sender = upload.account.sender_of(id) or upload.place
            yield _Sent(upload, sender, id, upload.account.name, paper, question)

    def _timed(self, sent: _Sent) -> _Sent:
        late = self._deadline.lateness(sent.upload.arrival, sent.id, sent.upload.place)
        return sent._replace(late=late)

    def _those_that_count(self, own: list[_Sent]) -> list[_Sent]:
        """Return one sender's latest hand-in, and whatever is not known to have come before it."""
        good = [sent for sent in own if not sent.question]
        if self._deadline.refuses and any(not sent.late for sent in good):
            own = [sent for sent in own if not sent.late]
            good = [sent for sent in good if not sent.late]
        hand_ins = [sent for sent in own if sent.upload.hand_in or sent.upload.fault]
        if not hand_ins:
            # Several photos of one script are one question.
            contents = digest(sorted(sent.upload.contents for sent in own))
            return [own[0]._replace(upload=own[0].upload._replace(contents=contents))]
        left = [x for x in hand_ins if not any(x.upload.is_before(y.upload) for y in good)]
        # Of a file and the same pasted, the file is kept, since feedback can go back on it.
        left.sort(key=lambda sent: bool(sent.upload.reply_name))
        return list({sent.upload.contents: sent for sent in left}.values())

    def _piece(self, sent: _Sent, answers: dict[Column, str] | None) -> Piece:
        upload, paper, has_roster = sent.upload, sent.paper, self._record.roster
        if answers is None:
            answers = dict.fromkeys(self._columns, _UNREAD)
        version = (paper.version or paper.id) if paper else self._only_version
        return Piece(
            source_name=f"hand-in of {sent.sender}",
            label=upload.place[-_LONGEST_LABEL:],
            id=sent.id,
            name=sent.name,
            version="" if has_roster else version,
            printed_for=paper.id if paper and has_roster else "",
            answers=answers,
            is_blank=not (answers or sent.question),
            question=sent.question,
            may_be=sent.may_be,
            is_verbatim=True,
            row=upload.row,
            contents=digest(sent.sender, upload.contents),
            late=sent.late,
            account=upload.account,
            reply_name=upload.reply_name,
        )

    def _tell(self, what: str, names: Sequence[str]) -> None:
        if names:
            more = f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
            self._notify(f"{what}: {', '.join(names[:_MOST_NAMED])}{more}.")

    def _tell_what_was_passed_over(
        self, by_sender: dict[str, list[_Sent]], kept: Sequence[_Sent]
    ) -> None:
        counting = {id(sent.upload) for sent in kept}
        readable = {sent.sender for sent in kept if sent.paper}
        others = [
            sent.upload
            for sender, own in by_sender.items()
            for sent in own
            if sender in readable and id(sent.upload) not in counting
        ]
        if resubmitted := sum(bool(x.hand_in or x.fault) for x in others):
            self._notify(
                f"Left out, as the student has another hand-in that counts: {resubmitted}."
            )
        beside = [quoted(x.place, 120) for x in others if not (x.hand_in or x.fault)]
        self._tell("Not looked at, as each came beside a hand-in", beside)
        if self._unvouched:
            self._notify(
                f"Hand-ins with no sender that the class list could confirm: {self._unvouched}. "
                "Each goes to the student whose paper it was made from."
            )
        if sheet := self._worksheet:
            accounts = (x.upload.account for x in kept if x.upload.account.system == "Moodle")
            drafts = [x.label for x in accounts if sheet.participants[x.number].is_draft]
            self._tell("Marked, though Moodle holds them as drafts", drafts)

    def work(self, uploads: Sequence[Upload]) -> Work:
        uploads = list(map(self._with_worksheet, uploads))
        has_roster = self._record.roster
        found = map(self._of_the_class, uploads) if has_roster else self._without_roster(uploads)
        by_sender: dict[str, list[_Sent]] = defaultdict(list)
        for sent in map(self._timed, found):
            by_sender[sent.sender].append(sent)
        senders = map(_as_one_students, by_sender.values())
        kept = [sent for own in senders for sent in self._those_that_count(own)]
        self._tell_what_was_passed_over(by_sender, kept)
        answers = parallel.mapped(_answers, kept, "Reading hand-ins", _HAND_INS_A_CORE)
        pieces = [self._piece(*pair) for pair in zip(kept, answers, strict=True)]
        return Work(told_apart(pieces), self._columns, blanks_are_meant=True)
