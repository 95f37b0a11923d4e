export { type Contour, contourColour } from "./Contours";
export { GraphCanvas } from "./GraphCanvas";
export { globalModel, relationId, type GraphTerm } from "./globalGraph";
export type { GraphEdge, GraphModel, GraphNode } from "./model";
export { Taxonomy, taxonomyOf } from "./taxonomy";
