import { hueStyle } from "../styles/hues";

export function HueDot({ hue }: { hue: number | undefined }) {
  return <span className="hued hue-dot" style={hueStyle(hue)} />;
}
