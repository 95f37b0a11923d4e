export { type Contour, contourColour } from "./Contours";
export { GraphCanvas } from "./GraphCanvas";
export { globalModel, relationId, type GraphTerm, termsOf } from "./globalGraph";

export type { GraphEdge, GraphModel, GraphNode } from "./model";
