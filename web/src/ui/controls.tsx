import type { ComponentChildren, ComponentProps } from "preact";
import { useId } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

interface Look {
  kind?: "primary" | "plain" | "quiet" | "danger";
  small?: boolean;
  icon?: IconName;
}

const classes = (kind: Look["kind"], small?: boolean) => `button ${kind ?? ""} ${small ? "small" : ""}`;

/** For a button that another takes the place of, which the second half of a double click would press. */
export const singleClick = (run: () => void) => (event: MouseEvent) => {
  if (event.detail < 2) run();
};

export function Button({ kind, small, icon, children, ...rest }: Look & ComponentProps<"button">) {
  return (
    <button type="button" class={classes(kind, small)} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface Link {
  href: string;
  download?: string | boolean;
  target?: string;
  children: ComponentChildren;
}

export function LinkButton({ kind, small, icon, children, ...rest }: Look & Link) {
  return (
    <a class={classes(kind, small)} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}

/** Labels the one input, select or textarea inside it. */
export function Field({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <span class="muted small">{hint}</span>}
    </label>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: { value: T; label: string; hint?: string }[];
  value: T | null;
  onChange: (value: T) => void;
}

/** One of a few options, all in view. */
export function Choice<T extends string | number>({ label, options, value, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {options.map((option) => (
          <label key={option.value}>
            <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
            <span>
              {option.label}
              {option.hint && <small>{option.hint}</small>}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
