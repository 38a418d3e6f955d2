import "./learn.css";
import type { Slots } from "../shell/Slot";
import { Pointer } from "./Pointer";
import { SensorSwitch } from "./SensorSwitch";

export const slots: Slots = { header: SensorSwitch, layer: Pointer };
