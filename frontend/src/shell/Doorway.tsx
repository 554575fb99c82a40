import type { ReactNode } from "react";

import logo from "./logo.svg";
import { useTitle } from "./useTitle";

/** The frame of the pages that need no login. */
export function Doorway({ title, children }: { title: string; children: ReactNode }) {
  useTitle(title);
  return (
    <main className="doorway">
      <p className="brand">
        <img src={logo} alt="" width={26} height={26} />
        Movestep
      </p>
      <div className="doorway-card stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
