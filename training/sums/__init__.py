"""Makes `pictures/sums/network.onnx`."""
