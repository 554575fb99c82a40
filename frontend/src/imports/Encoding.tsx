import { Select } from "../components/Field";
import { Notice } from "../components/Notice";
import { listed } from "../text/lists";
import type { ReadingOptionsProps } from "./requests";

const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "utf-16": "Unicode (UTF-16)",
  cp1252: "Western (Windows-1252)",
  "mac-roman": "Western (Mac)",
  cp1250: "Central European (Windows-1250)",
  cp1251: "Cyrillic (Windows-1251)",
  cp1253: "Greek (Windows-1253)",
  cp1254: "Turkish (Windows-1254)",
  cp1255: "Hebrew (Windows-1255)",
  cp1256: "Arabic (Windows-1256)",
  gb18030: "Chinese, simplified (GB18030)",
  big5: "Chinese, traditional (Big5)",
  cp932: "Japanese (Shift JIS)",
  cp949: "Korean (EUC-KR)",
};

export function EncodingMenu({ preview, options, onChange }: ReadingOptionsProps) {
  const detected = options.encoding ? "" : listed(preview.encodings).toUpperCase();
  return (
    <Select
      label="Encoding"
      hint="Change it if letters look wrong."
      value={options.encoding ?? ""}
      onChange={(event) => onChange({ encoding: event.target.value || null })}
    >
      <option value="">{detected ? `Detected: ${detected}` : "Detect it"}</option>
      {Object.entries(ENCODINGS).map(([codec, name]) => (
        <option key={codec} value={codec}>
          {name}
        </option>
      ))}
    </Select>
  );
}

export function EncodingCheck(props: ReadingOptionsProps) {
  const samples = props.preview.encoding_samples;
  if (samples.length === 0) return null;
  const guessed = !props.options.encoding;
  return (
    <Notice
      tone={guessed ? "warning" : "neutral"}
      title={`${guessed ? "The encoding is a guess. " : ""}Do these letters and signs look right?`}
      action={<EncodingMenu {...props} />}
    >
      <ul className="bullets">
        {samples.map((sample, index) => (
          <li key={index} dir="auto">
            {sample}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
