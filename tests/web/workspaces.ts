const THINGS = "Account Invoice Order Product Supplier Customer Shipment Warehouse Contract Employee".split(" ");
const PARTS = ["", ..."Line Note Status Review Plan Batch Category Event Address".split(" ")];
const FEATURES = ["Id", "Name", "Code", "Created", "Amount", "Description"];

const lower = (name: string) => name.charAt(0).toLowerCase() + name.slice(1);

/** An ontology of 100 concepts with 6 features each, and 130 relations. */
export function largeOntology(): string {
  const concepts = THINGS.flatMap((thing) => PARTS.map((part) => thing + part));
  const statements = concepts.flatMap((name, index) => {
    const features = FEATURES.map((feature) => `ex:${lower(name)}${feature}`);
    const above = index % 10 === 0 ? (index + 10) % 100 : index - (index % 10 > 5 ? 4 : index % 10);
    const targets = [above, ...(index % 10 < 3 ? [(index * 7 + 13) % 100] : [])].map((other) => concepts[other]!);
    return [
      `ex:${name} a G:Concept ; G:hasFeature ${features.join(", ")} .`,
      `${features[0]} rdfs:subClassOf sc:identifier .`,
      ...targets.map((target, nth) => `ex:${name} ex:${nth ? "refersTo" : "belongsTo"} ex:${target} .`),
    ];
  });
  return ["@prefix ex: <http://example.org/trade#> .", ...statements, ""].join("\n");
}
