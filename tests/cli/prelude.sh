# shellcheck shell=bash
# What every case's cmd may use. A command that fails outside `fails` or `refused` ends the case.
set -euo pipefail

# Makes the current folder a copy of a workspace.
workspace() {
    cp -R "$1"/{ontologies,wrappers,queries} .
}

football() {
    workspace "$ROOT"
}

# Football as it was before the second release of players, which is left in new/.
football_v1() {
    football
    mkdir new
    mv wrappers/players/v2.* new
}

# Prints a command and then its output, with CSV's CRLF as LF.
show() {
    echo "\$ $*"
    "$@" | tr -d '\r'
}

# The same for a query whose rows have no order of their own.
show_sorted() {
    echo "\$ $*"
    "$@" | tr -d '\r' | {
        IFS= read -r header
        echo "$header"
        sort
    }
}

# Runs a command that must fail. Its errors stay on stderr, and its status follows them.
fails() {
    local status=0
    echo "\$ $*" >&2
    "$@" || status=$?
    echo "[$status]" >&2
    [ $status -ne 0 ]
}

# The workspace's files, and all that its cache holds. Fails if there is no cache to compare.
state() {
    find ontologies wrappers queries | sort
    find ontologies wrappers queries -type f -exec cksum {} + | sort
    test -s .lavish/cache/snapshots.db && sqlite3 .lavish/cache/snapshots.db .dump
}

# As `fails`, and the workspace and its snapshots must be as they were.
refused() {
    local before
    before=$(state)
    fails "$@"
    diff <(echo "$before") <(state)
}

# Writes standard input to a Turtle or TriG file, after the prefix ex:.
turtle() {
    mkdir -p "$(dirname "$1")"
    { echo '@prefix ex: <http://example.org/> .' && cat; } >"$1"
}

# The whole virtual graph, sorted, with short names and its blank nodes' numbers left out. Every plan must give the same.
graph() {
    local all='SELECT * { ?s ?p ?o }' first
    first=$(lavish query --format tsv -e "$all" "$@" | sed 1d | sort)
    diff <(echo "$first") <(lavish query --format tsv --without all -e "$all" "$@" 2>/dev/null | sed 1d | sort)
    sed -E 's,<http://example.org/([^>]*)>,:\1,g; s,<http://www.w3.org/[^>#]*#([^>]*)>,\1,g; s,_:b[0-9]+,[],g; s,\t, ,g' \
        <<<"$first" | sort
}

# Writes standard input to a mapping, after the prefixes of R2RML, the older RML and RML-Core.
mapping() {
    {
        echo '@prefix rr: <http://www.w3.org/ns/r2rml#> . @prefix rml: <http://semweb.mmlab.be/ns/rml#> .'
        echo '@prefix core: <http://w3id.org/rml/> . @prefix csvw: <http://www.w3.org/ns/csvw#> .'
        cat
    } | turtle "$1"
}

# Three sources with local ids, in which a:N, b:N and c:N are one shop. Source b has an attribute that fills no feature.
shops() {
    turtle ontologies/shops.ttl <<<'ex:Shop a G:Concept ; G:hasFeature ex:id, ex:name, ex:phone ; lav:iri "http://example.org/{id}" .
        ex:id rdfs:subClassOf sc:identifier .'
    local source fills
    for source in a b c; do
        fills=$([ $source = b ] || echo '; owl:sameAs ex:phone')
        turtle wrappers/$source.trig <<<"ex:$source a S:Wrapper ; lav:source \"$source\" ; lav:location \"$source.csv\" ;
            S:hasAttribute [ lav:name \"id\" ; owl:sameAs ex:id ; lav:localId true ],
                [ lav:name \"name\" ; owl:sameAs ex:name ], [ lav:name \"phone\" $fills ] ."
        printf '%s\n' id,name,phone '1,Copper Kettle,555-0112' '2,Salty Anchor,555-0172' '3,Juniper Terrace,555-0160' \
            >wrappers/$source.csv
    done
    mkdir links queries
}

# proposal a:1 b:1 0.9
proposal() {
    echo "[] a lav:Link ; lav:left <http://example.org/$1> ; lav:right <http://example.org/$2> ; lav:score $3 ." >>links/proposed.ttl
}

# Writes release VERSION of people, which reads the given location. The last argument goes into the attribute of height.
people() {
    turtle "wrappers/people/v$1.trig" <<<"ex:people_v$1 a S:Wrapper ; lav:source \"people\" ; lav:version \"$1\" ; $2 ;
    S:hasAttribute [ lav:name \"id\" ; owl:sameAs ex:id ], [ lav:name \"height\" ; owl:sameAs ex:height ${3:+; $3} ] ."
    turtle ontologies/people.ttl <<<'ex:Person a G:Concept ; G:hasFeature ex:id, ex:height .
        ex:id rdfs:subClassOf sc:identifier . ex:height rdfs:range xsd:decimal .'
    mkdir -p queries
    echo 'Person(id, height); order by ?id' >queries/heights.walk
}

# A source "club" whose one wrapper reads wrappers/data/*.csv. Its arguments are more of the wrapper's settings.
club() {
    turtle ontologies/club.ttl <<<'ex:Member a G:Concept ; G:hasFeature ex:id, ex:height, ex:foot, ex:visits, ex:seen, ex:town .
        ex:id rdfs:subClassOf sc:identifier . ex:height rdfs:range xsd:decimal . ex:visits rdfs:range xsd:integer .
        ex:seen rdfs:range xsd:date .'
    turtle wrappers/1.trig <<<"ex:v1 a S:Wrapper ; lav:source 'club' ; lav:location 'data/*.csv' ; $* S:hasAttribute
        [ lav:name 'id' ; owl:sameAs ex:id ], [ lav:name 'height' ; owl:sameAs ex:height ], [ lav:name 'foot' ; owl:sameAs ex:foot ],
        [ lav:name 'visits' ; owl:sameAs ex:visits ], [ lav:name 'seen' ; owl:sameAs ex:seen ; lav:dateFormat '%s' ] ."
    mkdir -p wrappers/data queries
}

# members DAY [AWK]: writes that day's forty. AWK may change the fields of each.
members() {
    seq 40 | awk -v OFS=, -v day="$1" 'BEGIN { print "id,height,foot,visits,seen" }
        { n = $1; $0 = ""; $1 = "m" (day * 100 + n); $2 = 1.6 + (n * 7 + day) % 37 / 100; $3 = n % 3 ? "right" : "left"
          $4 = n * day; $5 = 1700000000 + day * 86400; '"${2:-}"'; print }' >"wrappers/data/$1.csv"
}

# People, with a saved query. `people_release 2 'v2.csv' 'id name' [SETTING]` writes new/2.trig, whose location is in data/.
# A column is FEATURE or FEATURE=PATH.
people_workspace() {
    turtle ontologies/people.ttl <<<'ex:Person a G:Concept ; G:hasFeature ex:id, ex:name, ex:town, ex:age .
        ex:id rdfs:subClassOf sc:identifier . ex:age rdfs:range xsd:integer .'
    mkdir wrappers queries data
    echo 'Person(id, name); order by ?id' >queries/names.walk
}

people_release() {
    local column attributes=
    for column in $3; do
        attributes+="${attributes:+, }[ lav:name \"${column#*=}\" ; owl:sameAs ex:${column%=*} ]"
    done
    turtle "new/$1.trig" <<<"ex:people_v$1 a S:Wrapper ; lav:source \"people\" ; lav:version \"$1\" ; ${4:+$4 ;}
    lav:location \"../data/$2\" ; S:hasAttribute $attributes ."
}

# answering A,B,... COMMAND...: runs it on a terminal, and types the next answer at each question.
answering() {
    python3 -B "$ROOT/tests/cli/answer.py" "$@"
}

# Two shops' price lists, and their makers' countries, wrangled into "goods".
goods() {
    mkdir ontologies data
    printf '%s\n' sku,name,price,maker 'a1,Copper kettle,24,Brill' 'a2,Oak spoon,3,Holt' 'a3,Iron skillet,31,Brill' \
        'a4,Linen apron,,Weaver' 'a5,Glass jug,900,Holt' 'a6,Clay pot,12,Weaver' >data/north.csv
    printf '%s\n' 'item_id,title,cost,made by' 'b1,Oak spoon,3,Holt' 'b2,Linen apron,18,Weaver' 'b3,Glass jug,9,Holt' \
        'b4,Steel whisk,6,Brill' 'b5,Clay pot,12,Weaver' >data/south.csv
    printf '%s\n' maker,country Brill,Wales Holt,Norway Weaver,Ireland >data/makers.csv
    lavish wrangle -q --name goods --target 'name, price, maker, country' --from data >/dev/null
}
