const PREFIX = "@prefix ex: <http://example.org/staff#> .";

export const MARKUP = '<img src=x onerror="alert(1)"> \\u0022 $1 & co';

const ontology = `${PREFIX}
@prefix team: <http://example.org/team#> .
ex:Person a G:Concept ; G:hasFeature ex:id, ex:name, ex:born .
ex:Employee a G:Concept ; rdfs:subClassOf ex:Person ; G:hasFeature ex:salary, ex:seen, ex:active ;
    ex:boss ex:Employee ; ex:worksIn ex:Team .
ex:Team a G:Concept ; G:hasFeature ex:code, team:name .
ex:Planet a G:Concept ; G:hasFeature ex:mass .
ex:id rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer .
ex:mass lav:as ex:weight .
ex:code rdfs:subClassOf sc:identifier .
ex:born rdfs:range xsd:date .
ex:salary rdfs:range xsd:decimal .
ex:seen rdfs:range xsd:dateTime .
ex:active rdfs:range xsd:boolean .
`;

const wrapper = `${PREFIX}
ex:staff_v1 a S:Wrapper ; lav:source "staff" ; lav:version "1" ; lav:location "v1.json" ;
    S:hasAttribute ${["id", "name", "born", "salary", "seen", "active", "code"]
      .map((name) => `[ lav:name "${name}" ; owl:sameAs ex:${name} ]`)
      .join(", ")},
        [ lav:name "team" ; lav:lang "en" ; owl:sameAs <http://example.org/team#name> ],
        [ lav:name "boss" ; owl:sameAs ex:id ; lav:via ex:boss ] .
`;

const records = Array.from({ length: 150 }, (_, index) => ({
  id: index + 1,
  name: index === 0 ? MARKUP : `Person ${index + 1}`,
  born: index === 1 ? null : `${1850 + index}-03-01`,
  salary: index === 0 ? "9007199254740993.25" : String(1000 + index),
  seen: `2024-01-01T${index < 3 ? "08" : "12"}:00:00${index % 2 ? "Z" : ""}`,
  active: index % 2 === 0,
  code: `t${index % 3}`,
  team: `Team ${index % 3}`,
  boss: index === 0 ? null : 1,
}));

/** A workspace with inheritance, a relation from a concept to itself, features of one name, and awkward values. */
export const STAFF = {
  from: null,
  files: {
    "ontologies/staff.ttl": ontology,
    "wrappers/staff/v1.trig": wrapper,
    "wrappers/staff/v1.json": JSON.stringify(records),
  },
};
