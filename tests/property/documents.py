"""Fills documents with rows: gaps, duplicates, lists, and the many spellings of a value."""

from datetime import date


def fill(rng, document):
    """Gives the document new columns and rows, in the shape of its authors."""
    attributes = [attribute for wrapper in document.authors for attribute in wrapper.attributes if attribute.column]
    document.columns = [attribute for attribute in attributes if not attribute.optional or rng.random() < 0.6]
    rng.shuffle(document.columns)
    gaps = rng.choice([0, 0.1, 0.3])
    rows = []
    for _ in range(rng.choice([0, 1, 3, 4, 4, 5, 6, 7, 8, 9])):
        if rows and rng.random() < 0.1:
            rows.append(rng.choice(rows))
        else:
            # One row is complete: the design doesn't say whether a path that is always null has been found.
            rows.append(RowMaker(rng, document, gaps if rows else 0).row())
    rng.shuffle(rows)
    document.rows = rows


class RowMaker:
    def __init__(self, rng, document, gaps):
        self.rng, self.document, self.gaps = rng, document, gaps

    def row(self):
        row = {}
        for wrapper in self.document.authors:
            for instance in wrapper.instances:
                row |= self.instance_cells(instance)
            if wrapper.filtered:
                row[wrapper.filtered.column] = [] if self.is_gap() else [self.rng.choice(["1", "3", "5", "9", "10"])]
        return {attribute.column: row[attribute.column] for attribute in self.document.columns}

    def is_gap(self):
        return self.rng.random() < self.gaps

    def instance_cells(self, instance):
        attributes = [attribute for attribute in instance.attributes if attribute.column]
        if self.is_gap() and self.rng.random() < 0.4:
            return {attribute.column: [] for attribute in attributes}
        if instance.repeated:
            count = self.rng.randint(1, 3)
            return {
                a.column: [self.value(a) if a.feature in instance.concept.key else self.cell(a) for _ in range(count)]
                for a in attributes
            }
        return {a.column: [self.cell(a) for _ in range(self.length(a))] for a in attributes}

    def length(self, attribute):
        if self.is_gap() and self.rng.random() < 0.4:
            return 0
        return self.rng.randint(1, 3) if attribute.is_list else 1

    def cell(self, attribute):
        if not self.is_gap():
            return self.value(attribute)
        unreadable = ["oops"] if attribute.feature.datatype != "string" and not attribute.expr else []
        return self.rng.choice(["", "", self.document.source.missing or "", *unreadable])

    def value(self, attribute):
        pool = attribute.feature.pool
        if self.document.source.format == "tsv":
            pool = [value for value in pool if "\n" not in value]
        value = self.rng.choice(pool)
        codes = [code for code, meaning in attribute.recode.items() if meaning == value]
        if codes:
            return codes[0]
        if attribute.expr:
            return attribute.expr.undo(value)
        if attribute.date_format and self.rng.random() < 0.8:
            return date.fromisoformat(value).strftime(attribute.date_format)
        return self.rng.choice([value, self.rng.choice(spellings(attribute.feature.datatype, value))])


def spellings(datatype, value):
    match datatype:
        case "integer":
            return [value + ".0"]
        case "decimal":
            return [value + ("0" if "." in value else ".00")]
        case "double":
            return [value + "e0", f"{float(value):E}"]
        case "boolean":
            return [value.upper(), *(["1", "yes"] if value == "true" else ["0", "no"])]
        case "date":
            return [value.replace("-", "")]
        case "dateTime":
            return [value.replace("T", " ")]
    return [value]
