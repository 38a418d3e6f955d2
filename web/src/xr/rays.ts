import { CylinderGeometry, Group, Matrix4, Mesh, MeshBasicMaterial, Raycaster, SphereGeometry } from "three";
import { Dwell } from "../live/pointing";
import { session } from "../live/session";
import type { Point } from "../sensors/sensor";
import { dominantHand } from "../shell/preferences";
import type { Panel } from "./panel";

interface Hit {
  source: XRInputSource;
  point: Point;
  distance: number;
  ray: Matrix4;
}

/** Pointing at the panel with either hand or controller: hold to press, or pinch or pull the trigger. */
export class Rays extends Group {
  private readonly dwell = new Dwell();
  private readonly caster = new Raycaster();
  private readonly beam: Mesh;
  private readonly dot: Mesh;
  private hits: Hit[] = [];

  constructor(private readonly panel: Panel) {
    super();
    const beam = new CylinderGeometry(0.0015, 0.0015, 1, 6).rotateX(Math.PI / 2).translate(0, 0, -0.5);
    this.beam = new Mesh(beam, new MeshBasicMaterial({ color: 0xb0a8ff, transparent: true, opacity: 0.6 }));
    this.dot = new Mesh(new SphereGeometry(0.007, 12, 8), new MeshBasicMaterial({ color: 0xffffff }));
    this.matrixAutoUpdate = false;
    this.add(this.beam, this.dot);
  }

  update(seconds: number, frame: XRFrame, space: XRReferenceSpace): void {
    this.hits = Array.from(frame.session.inputSources).flatMap((source) => this.cast(source, frame, space) ?? []);
    const claim = (hit: Hit) =>
      (this.panel.aim(hit.point) ? 2 : 0) + Number(hit.source.handedness === dominantHand.peek());
    const hit = this.hits.toSorted((a, b) => claim(b) - claim(a)).at(0);
    const pointing = !session.awaiting.peek();
    if (pointing) this.dwell.update(seconds, hit?.point ?? null, this.panel.aim);
    else this.dwell.rest(hit?.point ?? null);
    this.panel.mark(this.dwell.target.peek(), this.dwell.progress.peek());

    this.visible = pointing && hit !== undefined;
    if (!hit) return;
    this.matrix.copy(hit.ray);
    this.matrixWorldNeedsUpdate = true;
    this.beam.scale.z = hit.distance;
    this.dot.position.z = -hit.distance;
  }

  select(source: XRInputSource): void {
    const hit = this.hits.find((each) => each.source === source);
    if (!hit || session.awaiting.peek()) return;
    this.dwell.rest(hit.point);
    this.panel.aim(hit.point)?.run();
  }

  private cast(source: XRInputSource, frame: XRFrame, space: XRReferenceSpace): Hit | null {
    const pose = frame.getPose(source.targetRaySpace, space);
    if (!pose) return null;
    const ray = new Matrix4().fromArray(pose.transform.matrix);
    this.caster.ray.origin.setFromMatrixPosition(ray);
    this.caster.ray.direction.set(0, 0, -1).transformDirection(ray);
    const found = this.caster.intersectObject(this.panel, false).at(0);
    const point = found?.uv && { x: found.uv.x, y: 1 - found.uv.y };
    return found && point && this.panel.covers(point) ? { source, point, distance: found.distance, ray } : null;
  }
}
