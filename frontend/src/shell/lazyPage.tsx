import { type ComponentType, useEffect, useState } from "react";

import { Loading } from "../components/Loading";

/** Like `lazy`, but without Suspense, which holds its fallback for 300 ms however fast the load. */
export function lazyPage<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  let loaded: { default: ComponentType<Props> } | undefined;
  return function LazyPage(props) {
    const [module, setModule] = useState(loaded);
    const [failure, setFailure] = useState<Error>();
    useEffect(() => {
      load().then((arrived) => {
        loaded = arrived;
        setModule(arrived);
      }, setFailure);
    }, []);
    if (failure) throw failure;
    return module ? <module.default {...props} /> : <Loading />;
  };
}
