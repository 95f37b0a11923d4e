// Ties a Scene and its Camera to the life of a component.
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Store, useLatest } from "../lib/store";
import { theme } from "../shell/theme";
import { arrange, overviewOf, roomToMagnify } from "./arrange";
import { Camera, magnificationAt } from "./camera";
import { minus, type Point } from "./geometry";
import { followRenaming, type Places, recallPlaces, rememberPlaces } from "./memory";
import { type GraphModel, wellFormed } from "./model";
import { Scene, type Viewport } from "./scene";

function useArrangement(name: string, given: GraphModel) {
  const [moves, setMoves] = useState(0);
  const text = useMemo(() => JSON.stringify(given), [given]);
  const model = useMemo(() => wellFormed(given), [text]);
  const previous = useRef(model);
  const all = useMemo(() => {
    const places = recallPlaces(name);
    followRenaming(places, previous.current, model);
    previous.current = model;
    const arrangement = arrange(model, places);
    rememberPlaces(name, places);
    return arrangement;
  }, [model, moves]);
  const pin = (id: string, at: Point) => {
    const owner = model.nodes.find((node) => node.id === id)?.owner;
    const place = owner === undefined ? at : minus(at, all.boxes.get(owner)!);
    rememberPlaces(name, recallPlaces(name).set(id, { ...place, isPinned: true }));
    setMoves(moves + 1);
  };
  const replacePlaces = (places: Places) => {
    rememberPlaces(name, places);
    setMoves((number) => number + 1);
  };
  return { model, all, pin, replacePlaces };
}

export function useScene(
  name: string,
  given: GraphModel,
  container: RefObject<HTMLElement>,
  onPick: (id: string | undefined, event: MouseEvent) => void,
) {
  const { model, all, pin, replacePlaces } = useArrangement(name, given);
  const latest = useLatest({ pin, onPick });
  const latestAll = useLatest(all);
  const [stage, setStage] = useState<{ scene: Scene; camera: Camera }>();
  const [wanted, setWanted] = useState<number>();
  const [isDragging, setDragging] = useState(false);
  // These change too often for the whole canvas to render again.
  const viewport = useMemo(() => new Store<Viewport>({ pan: { x: 0, y: 0 }, zoom: 1 }), []);
  const hovered = useMemo(() => new Store<string | undefined>(undefined), []);

  useLayoutEffect(() => {
    const scene: Scene = new Scene(container.current!, {
      pick: (id, event) => latest.current.onPick(id, event),
      open: (id) => camera.reveal([id]),
      hover: (id) => hovered.set(id),
      drag: () => setDragging(true),
      drop: (id, at) => {
        camera.release();
        latest.current.pin(id, at);
        setDragging(false);
      },
      view: () => {
        viewport.set(scene.viewport);
        setWanted(magnificationAt(scene.viewport.zoom));
      },
      roam: () => camera.release(),
    });
    const camera: Camera = new Camera(name, scene, latestAll);
    const observer = new ResizeObserver(() => {
      scene.resize();
      camera.adjust();
    });
    const unsubscribe = theme.subscribe(() => scene.restyle());
    observer.observe(container.current!);
    camera.adjust();
    setStage({ scene, camera });
    return () => {
      observer.disconnect();
      unsubscribe();
      camera.leave();
      scene.destroy();
    };
  }, []);

  const room = useMemo(() => roomToMagnify(all), [all]);
  const isOverview = wanted !== undefined;
  const magnification = Math.min(room, wanted ?? 1);
  const shown = useMemo(() => (isOverview ? overviewOf(all, magnification) : all), [all, isOverview, magnification]);
  useLayoutEffect(() => stage?.scene.show(shown, magnification), [stage, shown]);
  useLayoutEffect(() => stage?.camera.adjust(), [all]);

  return { ...stage, model, shown, isOverview, magnification, isDragging, viewport, hovered, replacePlaces };
}
