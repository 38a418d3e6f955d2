import { CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry, SRGBColorSpace, Vector3 } from "three";
import type { Target } from "../live/pointing";
import type { Point } from "../sensors/sensor";
import { type Card, type CardButton, drawCard, HEIGHT, WIDTH } from "./card";

/** Text of 40 pixels is then over a degree tall at arm's length and a half. */
const METRES_A_PIXEL = 0.00068;
export const PANEL_HEIGHT = HEIGHT * METRES_A_PIXEL;

function highlight(opacity: number): Mesh {
  const material = new MeshBasicMaterial({ color: 0xffffff, transparent: true, opacity, depthWrite: false });
  const mesh = new Mesh(new PlaneGeometry(), material);
  mesh.renderOrder = 1;
  mesh.visible = false;
  return mesh;
}

/** A card that hangs in the room. It is painted only when it changes: what follows the pointer lies over it. */
export class Panel extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  private readonly context: CanvasRenderingContext2D;
  private readonly texture: CanvasTexture;
  private readonly hover = highlight(0.16);
  private readonly filling = highlight(0.4);
  private buttons: CardButton[] = [];
  private cardHeight = 0;

  constructor() {
    super(new PlaneGeometry(WIDTH * METRES_A_PIXEL, PANEL_HEIGHT));
    const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.texture = new CanvasTexture(canvas);
    this.texture.colorSpace = SRGBColorSpace;
    this.texture.anisotropy = 4;
    this.material = new MeshBasicMaterial({ map: this.texture, transparent: true, depthWrite: false });
    this.name = "panel";
    this.add(this.hover, this.filling);
  }

  show(card: Card): void {
    ({ buttons: this.buttons, height: this.cardHeight } = drawCard(this.context, card));
    this.texture.needsUpdate = true;
  }

  /** Whether the card reaches down to this point of the panel. */
  covers(point: Point): boolean {
    return point.y * HEIGHT <= this.cardHeight;
  }

  readonly aim = (point: Point): Target | null => {
    const [x, y] = [point.x * WIDTH, point.y * HEIGHT];
    const under = ({ box }: CardButton) =>
      x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
    return this.buttons.find(under) ?? null;
  };

  /** Lights the button with this id, and fills `progress` of it. */
  mark(id: unknown, progress: number): void {
    const box = this.buttons.find((button) => button.id === id)?.box;
    this.hover.visible = this.filling.visible = box !== undefined;
    if (!box) return;
    for (const [mesh, width] of [
      [this.hover, box.width],
      [this.filling, box.width * progress],
    ] as const) {
      const centre = new Vector3(box.x + (width - WIDTH) / 2, (HEIGHT - box.height) / 2 - box.y, 2);
      mesh.position.copy(centre.multiplyScalar(METRES_A_PIXEL));
      mesh.scale.set(width * METRES_A_PIXEL, box.height * METRES_A_PIXEL, 1);
    }
  }
}
