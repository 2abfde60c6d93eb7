"""Makes `pictures/cells/network.onnx`."""
