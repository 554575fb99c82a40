import "./shell.css";

import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";

import type { User } from "../api/types";
import { CrashGuard } from "./CrashGuard";
import logo from "./logo.svg";
import { UserMenu } from "./UserMenu";
import { useTitle } from "./useTitle";

interface FrameProps {
  user: User;
  title: string;
  navigation?: ReactNode;
  subnavigation?: ReactNode;
  banner?: ReactNode;
  children: ReactNode;
}

/** The page scrolls rather than the window, so the scrolling keys need the focus to be in it. */
function takeFocus(page: HTMLElement | null): void {
  if (page && !page.contains(document.activeElement)) page.focus();
}

/** The top bar, and under it a page that gets the full width and the remaining height. */
export function Frame({ user, title, navigation, subnavigation, banner, children }: FrameProps) {
  const [location] = useLocation();
  useTitle(title);
  return (
    <div className="frame">
      <header>
        <a className="skip-link button" href="#page">
          Skip to the page
        </a>
        <div className="top-bar">
          <Link href="/" className="brand" aria-label="Movestep: all projects">
            <img src={logo} alt="" width={22} height={22} />
            <span>Movestep</span>
          </Link>
          {navigation}
          <UserMenu user={user} />
        </div>
        {subnavigation}
        {banner}
      </header>
      {/* The key starts each page at its top, and without the crash of the one before. */}
      <main ref={takeFocus} id="page" tabIndex={-1} key={location}>
        <CrashGuard>{children}</CrashGuard>
      </main>
    </div>
  );
}
