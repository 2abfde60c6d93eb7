from .cluster import Cluster as Cluster
from .tasks import spread as spread
