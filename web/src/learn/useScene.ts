import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Action, type Scene, scene } from "../live/scene";
import { session } from "../live/session";
import { restartSensor } from "../sensors/kinds";
import { navigate } from "../shell/router";
import { handsFree } from "./preferences";

const MOST_ACTIONS = 8;

/** Tells the hologram and the headset what this screen shows, and lets the learner point at it. */
export function useScene(shown: Scene | null): void {
  const [page, setPage] = useState(0);
  const published = useRef<Scene | null>(null);
  useEffect(() => {
    published.current = shown && { ...shown, actions: paged(shown.actions, page, () => setPage(page + 1)) };
    scene.value = published.current;
  });
  useEffect(() => {
    if (handsFree.peek() && !session.sensor.peek()) restartSensor();
    return () => {
      if (scene.peek() === published.current) scene.value = null;
    };
  }, []);
}

function paged(actions: Action[], page: number, turn: () => void): Action[] {
  if (actions.length <= MOST_ACTIONS) return actions;
  const size = MOST_ACTIONS - 1;
  const first = (page % Math.ceil(actions.length / size)) * size;
  return [...actions.slice(first, first + size), { id: "more", label: t`More`, run: turn }];
}

export const link = (id: string, label: string, url: string): Action => ({ id, label, run: () => navigate(url) });
