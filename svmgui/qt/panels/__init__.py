"""The views beside the canvas. Each reads the workspace, and none reads another."""
