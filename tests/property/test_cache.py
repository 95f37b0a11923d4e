"""A warm cache never shows: after any change to the files, answers are those of the new workspace."""

from documents import fill
from harness import PropertyTest
from links import choose_links
from test_answers import export


def edit_document(trial):
    fill(trial.rng, trial.rng.choice(trial.workspace.documents))


def delete_document(trial):
    """Never a glob's last, since a location that matches nothing is an error."""
    documents = trial.workspace.documents
    spare = [d for d in documents if sum(d.authors[0].reaches(other) for other in documents) > 1]
    if spare:
        documents.remove(trial.rng.choice(spare))


def change_links(trial):
    """Takes back some or all of them, and may accept others."""
    rng, workspace = trial.rng, trial.workspace
    kept = rng.sample(workspace.same, rng.randint(0, len(workspace.same)))
    workspace.same = kept + choose_links(rng, workspace)[: rng.randint(0, 3)]


def withhold_release(trial):
    """Takes out one release of a source that has several, and gives back its wrappers and documents."""
    workspace = trial.workspace
    sources = [wrapper.source for wrapper in workspace.wrappers if wrapper.release > 0]
    if not sources:
        return [], []
    source = trial.rng.choice(sources)
    release = trial.rng.choice([wrapper.release for wrapper in workspace.wrappers if wrapper.source is source])
    wrappers = [wrapper for wrapper in workspace.wrappers if (wrapper.source, wrapper.release) == (source, release)]
    documents = [document for document in workspace.documents if document.authors[0] in wrappers]
    workspace.wrappers = [wrapper for wrapper in workspace.wrappers if wrapper not in wrappers]
    workspace.documents = [document for document in workspace.documents if document not in documents]
    return wrappers, documents


def changes(trial):
    wrappers, documents = withhold_release(trial)
    trial.save()

    def add_release(trial):
        trial.workspace.wrappers += wrappers
        trial.workspace.documents += documents

    queries = [(trial.query(), trial.policy()) for _ in range(3)]
    for query, policy in queries:
        trial.check(query, policy)
    for change in trial.rng.sample([add_release, edit_document, change_links, change_links, delete_document], 4):
        change(trial)
        trial.save()
        for query, policy in queries:
            trial.check(query, policy)
        if trial.rng.random() < 0.5:
            export(trial)


class Cache(PropertyTest):
    def test_answers_follow_edits_deletions_links_and_new_releases(self):
        self.holds(changes, 30)
