import { Component, type ReactNode } from "react";

import { Button } from "../components/Button";
import { Empty } from "../components/Empty";

/** Mostly catches a page whose script is gone, because the server was upgraded or stopped. */
export class CrashGuard extends Component<{ children: ReactNode }> {
  state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  render() {
    if (!this.state.crashed) return this.props.children;
    return (
      <Empty
        title="This page could not be shown"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        Movestep may have been updated, or the connection lost. What you saved is safe.
      </Empty>
    );
  }
}
